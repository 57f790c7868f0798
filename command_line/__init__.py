"""What the commands in `scripts` share: flags, input, output and meeting the shell."""
