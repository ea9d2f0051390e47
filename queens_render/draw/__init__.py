"""Shots to frames. A picture depends on its shot alone, never on the frame before."""
