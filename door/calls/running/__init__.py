"""The parts of the runner, each with one job."""
