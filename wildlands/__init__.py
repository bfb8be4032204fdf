"""Wildlands: a turn-based tactical roguelike.

The command line and the data files are the public interface. Every module in this package is internal.
"""

__version__ = "0.1.0"
