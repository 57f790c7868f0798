"""What maintainers do to ship a trained model: calibrate it, pack it, and bring its card up to date."""
