"""The screens, with their input, commands and worker thread."""
