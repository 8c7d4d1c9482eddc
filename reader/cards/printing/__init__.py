"""Cards, labels and the quick guide as a PDF. Lengths are in millimetres, from the top left."""
