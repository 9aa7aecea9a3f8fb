"""How a whole journey may end, with damage and fuel carried from stage to stage."""
