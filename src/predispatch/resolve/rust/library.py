"""What is known of Rust's standard library, and of common derives."""

import re

from predispatch.core.text import words
from predispatch.resolve.values import UNKNOWN, Foreign, Value

PRELUDE = words(
    "std core alloc Box Option Some None Result Ok Err String Vec Default Clone Copy Send Sync Sized Unpin Drop From "
    "Into TryFrom TryInto AsRef AsMut Iterator IntoIterator FromIterator Extend PartialEq Eq PartialOrd Ord ToString "
    "ToOwned Fn FnMut FnOnce drop bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize"
)
# Types that hand a member on to the value inside them.
POINTERS = words("Arc Rc Box Cow Pin MutexGuard RwLockReadGuard RwLockWriteGuard Ref RefMut")
LISTS = words("Vec VecDeque HashSet BTreeSet")
MAPS = frozenset({"HashMap", "BTreeMap"})
LOCKS = frozenset({"Mutex", "RwLock"})

# Methods that any type may have: from a blanket `impl`, a plain derive, or a pointer around it.
UNIVERSAL = words(
    "clone clone_from cloned to_owned into_owned to_mut to_string into try_into from try_from as_ref as_mut borrow "
    "borrow_mut type_id default eq ne cmp partial_cmp lt le gt ge max min clamp hash fmt deref deref_mut drop source "
    "description cause serialize deserialize instrument in_current_span pipe tap into_iter into_future downcast "
    "downcast_ref downcast_mut get_mut get_ref as_any"
)
# Derives and attributes that add nothing beyond those.
INERT = words(
    "Debug Clone Copy Default PartialEq Eq PartialOrd Ord Hash Serialize Deserialize Error serde cfg cfg_attr allow "
    "doc repr must_use non_exhaustive deprecated error expect warn deny async_trait inline"
)
# Libraries' traits that provide no method beyond those and the ones that an `impl` must show.
PLAIN_TRAITS = INERT | words(
    "DerefMut Display From Into TryFrom TryInto FromStr AsRef AsMut Borrow Drop Send Sync Sized Unpin Any "
    "IntoResponse Index "
    "IndexMut Add Sub Mul Div Neg Not AddAssign SubAssign IntoIterator FromIterator Extend UnwindSafe RefUnwindSafe"
)
_IO = words("by_ref bytes chain take flush")
# Libraries' traits whose provided methods are known.
TRAITS = {
    **dict.fromkeys(PLAIN_TRAITS, frozenset[str]()),
    "Write": _IO | words("write_all write_fmt write_vectored write_char write_str"),
    "Read": _IO | words("read_to_end read_to_string read_exact read_vectored"),
}

# Methods that give back the value that they are called on, and those that give back its container.
ITSELF = words("clone to_owned default as_ref as_mut")
_SAME_LIST = words(
    "clone cloned copied to_vec as_slice iter iter_mut into_iter filter rev skip take collect drain peekable chain"
)
_SAME_OPTION = words(
    "map_err context with_context ok ok_or ok_or_else or or_else inspect_err take filter as_ref as_mut as_deref clone "
    "cloned copied"
)
_OPENS = words("unwrap expect unwrap_or unwrap_or_else unwrap_or_default")
_ONE_OF = words("first last get get_mut pop next find max_by_key min_by_key max_by min_by")


def method_result(owner: Foreign, name: str) -> Value:
    """What a method of a container gives."""
    item = owner.arguments[-1] if owner.name == "dict" else owner.arguments[0]
    if owner.name in LOCKS and name in ("lock", "read", "write"):
        return Foreign("Locked", (item,))
    if owner.name in ("Result", "Option", "Locked"):
        return item if name in _OPENS else owner if name in _SAME_OPTION else UNKNOWN
    if owner.name in ("list", "dict") and name in _ONE_OF:
        return Foreign("Option", (item,))
    if owner.name == "dict":
        return Foreign("list", (item,)) if name in ("values", "values_mut", "into_values") else UNKNOWN
    if owner.name == "list" and name == "enumerate":
        return Foreign("list", (Foreign("tuple", (Foreign("usize"), item)),))
    return owner if name == "clone" or (owner.name == "list" and name in _SAME_LIST) else UNKNOWN


def may_add(macro: str, name: str) -> bool:
    """Whether a derive or an attribute may add this method. clap's add only those that parse a command line."""
    if macro in ("Parser", "Subcommand", "Args", "ValueEnum", "command", "clap"):
        return bool(re.search("parse|update|command|augment|matches|value|from_str|group", name))
    return bool(macro) and macro not in INERT
