"""The live link in the GM's window: sharing it, publishing the page, and what the players leave."""
