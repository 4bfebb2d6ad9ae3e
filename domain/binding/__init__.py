"""What a command refers to: descriptions and the focus in; names, times and ids out."""
