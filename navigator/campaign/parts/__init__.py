"""The values that records are made of, such as locations, outlines and dates."""
