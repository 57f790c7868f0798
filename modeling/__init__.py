"""Everything a checkpoint needs to run.

These files are copied into checkpoints as remote code. So the folder is flat, and its modules import only
torch, transformers, their requirements, and names from siblings. The `ccg_*` modules need no torch.
"""
