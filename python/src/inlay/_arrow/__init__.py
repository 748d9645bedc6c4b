"""Turns levels and values into the arrays that pyarrow makes of standard pages."""
