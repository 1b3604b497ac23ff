"""Each operation with its checked options, and how it runs on one array in memory.

A task is a named tuple of plain values, so Dask can send it to a worker, and it can be the key of a
plan. The extension module reads its fields by name.
"""
