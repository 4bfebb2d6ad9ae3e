"""What can be talked about: acts, meanings, the railway, plans and the reasoning about them."""
