"""Pictures and the atlas."""
