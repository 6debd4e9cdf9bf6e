"""Map files, in the conventions that people really use."""
