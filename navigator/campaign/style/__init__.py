"""How the galaxy is styled by its own data: colours, sizes, filters and captions, with no Qt."""
