"""What a model adds to an assessment. None of it is imported unless a model is asked for."""
