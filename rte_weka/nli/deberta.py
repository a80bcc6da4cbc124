"""A speed-up for DeBERTa-v2 and v3 that leaves their output as it is."""

from typing import Any


def skip_unused_positions(model: Any) -> None:
    """Each layer attends to 512 relative positions, though n tokens can use only 2n of them."""
    if model.config.model_type != "deberta-v2" or not model.config.relative_attention:
        return

    def narrow(attention: Any, arguments: Any, keywords: dict[str, Any]) -> Any:
        positions = keywords["rel_embeddings"]
        middle = len(positions) // 2
        attention.pos_ebd_size = reach = min(arguments[0].shape[1], middle)
        return arguments, keywords | {"rel_embeddings": positions[middle - reach : middle + reach]}

    for layer in model.base_model.encoder.layer:
        layer.attention.self.register_forward_pre_hook(narrow, with_kwargs=True)
