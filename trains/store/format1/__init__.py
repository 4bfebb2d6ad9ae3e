"""Reading the states that the first release saved, from their JSON alone."""
