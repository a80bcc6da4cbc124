"""Readable features beyond the paper's: how words align, and how a hypothesis can conflict."""
