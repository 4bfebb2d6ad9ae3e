"""Talk about the talk: commands, repairs, and why I said what I did."""
