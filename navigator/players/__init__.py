"""The players' campaign, made from the GM's."""
