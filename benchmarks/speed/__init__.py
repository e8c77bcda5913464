"""The speed table. Each module measures its rows beside their baselines, in one run."""
