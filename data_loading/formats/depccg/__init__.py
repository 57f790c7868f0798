"""The formats that only depccg writes. It also writes AUTO, Prolog, and C&C's and Jigg's XML."""
