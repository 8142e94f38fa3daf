"""Long work that runs beside the pages: the queue, its tasks, and their results."""
