"""Region shape: partitions, and the sizes and shapes of groups."""
