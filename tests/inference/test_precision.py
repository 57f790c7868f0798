import pytest
import torch
from transformers import AutoModel

from ccgformer.inference.precision import BlockKernels


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_block_kernels_give_what_torch_does_even_after_a_weight_changes(kind, backbones):
    backbone, kernels = AutoModel.from_pretrained(getattr(backbones, kind)).eval(), BlockKernels()
    ids = torch.arange(5, 37)[None]
    with torch.no_grad():
        for _ in range(2):
            with kernels.during(ids):
                quick = backbone(ids).last_hidden_state
            torch.testing.assert_close(quick, backbone(ids).last_hidden_state, atol=1e-4, rtol=1e-4)
            for weight in backbone.parameters():
                weight.mul_(1.5)
