"""The lower precisions, as a test's parameters."""

import pytest
import torch

_HAS_BF16 = torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()
LOWER = [pytest.param("bfloat16", marks=pytest.mark.skipif(not _HAS_BF16, reason="this CPU has no bfloat16")), "int8"]
