"""Work too long for one write. It is done in batches, and finished later if it is interrupted."""
