"""One file per command. Each imports its heavy dependencies only when it runs."""
