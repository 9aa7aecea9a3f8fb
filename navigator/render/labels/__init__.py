"""Where each name goes."""
