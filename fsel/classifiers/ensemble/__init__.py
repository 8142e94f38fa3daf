"""The class-specific ensemble: one balanced problem a class, nine models on each, and a vote."""
