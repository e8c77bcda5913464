"""A board after one month, beside the same board after ten years."""
