"""The C ABI changes only together with its number, which is the shared library's soname."""

import unittest

import c_abi


class CAbi(unittest.TestCase):
    def test_it_is_as_recorded(self):
        recorded = set((c_abi.ROOT / f"tests/c/abi-{c_abi.number()}.txt").read_text().splitlines())
        present = set(c_abi.record())
        self.assertGreater(len(present), 500)
        self.assertEqual(recorded - present, set(), "this breaks programs and bindings: raise FLIPBOOK_ABI")
        self.assertEqual(present - recorded, set(), "add these lines to the record")
