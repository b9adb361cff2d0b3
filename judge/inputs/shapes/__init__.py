"""The sizes, runs, grids and graphs that break programs. `shaper.Shaper` is the way in."""
