"""The public functions. Each unwraps its input, runs a task, and labels the result."""
