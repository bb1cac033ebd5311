"""The package's ctypes declarations agree with the C headers, as a compiler reads them."""

import ctypes
import re
import subprocess

import pytest
from conftest import ROOT
from welkin import _native, _parameters, _sky

# Gives each C type the letter that _native.py has for it, and '?' if it has none.
LETTERS = """
#include <type_traits>
template <class T> constexpr char letter = std::is_pointer_v<T> ? 'p' : '?';
template <> constexpr char letter<welkin_status> = '!';
template <> constexpr char letter<void> = '-';
template <> constexpr char letter<const char*> = 't';
template <> constexpr char letter<size_t> = 'n';
template <> constexpr char letter<int> = 'i';
template <> constexpr char letter<double> = 'd';
template <char...> struct Letters {};
template <class Result, class... Arguments>
Letters<letter<Result>, letter<Arguments>...> letters_of(Result (*)(Arguments...));
"""
C_TYPES = {
    ctypes.c_char_p: "const char*",
    ctypes.c_int: "int",
    ctypes.c_size_t: "size_t",
    ctypes.c_float: "float",
    ctypes.c_double: "double",
}


def same(first, second):
    return f"std::is_same_v<{first}, {second}>"


def function_claims(name, signature):
    yield same(f"decltype(letters_of(welkin_{name}))", f"Letters<{', '.join(map(repr, signature))}>")


def struct_claims(name, fields):
    """That the C struct welkin_<name> has these members, in these places, and no others."""
    struct, ours = f"welkin_{name}", type(name, (ctypes.Structure,), {"_fields_": fields})
    yield f"sizeof({struct}) == {ctypes.sizeof(ours)}"
    # A member more could hide in the padding.
    yield f"([] {{ auto [{', '.join(f'm{i}' for i in range(len(fields)))}] = {struct}{{}}; }}, true)"
    for field, kind in fields:
        member = "default_value" if field == "default" else field
        declared = f"decltype({struct}::{member})"
        yield f"offsetof({struct}, {member}) == {getattr(ours, field).offset}"
        if kind is ctypes.c_void_p:
            yield f"letter<{declared}> == 'p'"
        elif issubclass(kind, ctypes.Array):
            yield same(declared, f"{C_TYPES[kind._type_]}[{kind._length_}]")
        else:
            yield same(declared, C_TYPES.get(kind) or f"welkin_{c_name(kind)}")


def c_name(struct):
    return re.sub("(?<=.)(?=[A-Z])", "_", struct.__name__).lower()


def errors(claims):
    headers = sorted((ROOT / "plugin/include/welkin").glob("*.h"))
    source = "".join(f'#include "{header}"\n' for header in headers) + LETTERS
    source += "".join(f'static_assert({claim}, "{claim}");\n' for claim in claims)
    command = ["g++", "-std=c++20", "-fsyntax-only", "-x", "c++", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    return result.stderr if result.returncode else ""


def test_each_function_has_its_signature():
    functions = [item for library in _native._FUNCTIONS.values() for item in library.items()]
    assert ("batch_sample", "!ppnipppppp") in functions
    assert errors(claim for function in functions for claim in function_claims(*function)) == ""


def test_each_struct_has_its_members():
    structs = [
        item
        for item in vars(_native).values()
        if isinstance(item, type) and issubclass(item, ctypes.Structure)
    ]
    assert _native.View in structs
    claims = [claim for struct in structs for claim in struct_claims(c_name(struct), struct._fields_)]
    pointers = [(axis, _native.Vectors._type_) for axis in "xyz"]
    assert _native.Vectors._length_ == len(pointers)
    assert errors([*claims, *struct_claims("in3", pointers), *struct_claims("out3", pointers)]) == ""


def test_each_constant_has_its_value():
    constants = {"sun_and_sky" if name == "both" else name: value for name, value in _sky._PARTS.items()}
    constants |= _sky._PROJECTIONS | {"abi_version": _native._ABI_VERSION}
    constants |= {f"takes_{form.name}": form.value for form in _parameters.Takes}
    names = {f"WELKIN_{name.upper().replace('-', '_')}": value for name, value in constants.items()}
    assert errors(f"{name} == {value}" for name, value in names.items()) == ""


@pytest.mark.parametrize("signature", ["!ppnippppp", "!ppinpppppp", "ippnipppppp"])
def test_a_wrong_signature_is_caught(signature):
    assert "static assertion failed" in errors(function_claims("batch_sample", signature))


def test_a_wrong_struct_is_caught():
    fields = _native.View._fields_
    for wrong in (fields[:-1], fields[::-1], [*fields[:-1], ("false_colour", ctypes.c_float)]):
        assert "static assertion failed" in errors(struct_claims("view", wrong))
