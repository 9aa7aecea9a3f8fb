"""Where things lie on a map and on the screen, with no Qt."""
