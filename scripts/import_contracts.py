"""A contract that import-linter lacks: what a package may import, rather than what it may not."""

import sys
from typing import Any, cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryAnd(Contract):
    package = fields.StringField()
    allowed = fields.SetField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        package = str(self.package)
        allowed = {package, *sys.stdlib_module_names, *cast(set[str], self.allowed)}
        strays = [
            f"{module} -> {imported}"
            for module in sorted({package, *graph.find_descendants(package)})
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
