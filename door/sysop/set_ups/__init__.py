"""What `trapdoor install` prints: one module for each board, by the board's name."""
