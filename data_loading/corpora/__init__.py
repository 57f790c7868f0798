"""Corpora on disk or in `datasets`: their files, their splits and their builders."""
