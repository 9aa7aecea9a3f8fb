"""What a map on the screen keeps from frame to frame."""
