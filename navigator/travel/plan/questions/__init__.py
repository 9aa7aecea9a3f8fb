"""The questions that a table asks beyond "how do we get there?": which is nearest, in what order, and leaving when."""
