"""Export: a run -> a bundle that the runtime loads."""
