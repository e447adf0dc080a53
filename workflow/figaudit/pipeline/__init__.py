"""The stages put together: what each job of the workflow does, and what it caches."""
