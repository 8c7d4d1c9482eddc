"""Hardware in the loop: plays scenarios on a unit that runs somewhere else."""
