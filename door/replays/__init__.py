"""Recording a play, and what a viewer may see of it."""
