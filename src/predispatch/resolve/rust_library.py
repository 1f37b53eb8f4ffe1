"""What is known of Rust's standard library, and of common derives."""

from predispatch.resolve.language import words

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
    "Display From Into TryFrom TryInto FromStr AsRef AsMut Borrow Drop Send Sync Sized Unpin Any IntoResponse Index "
    "IndexMut Add Sub Mul Div Neg Not AddAssign SubAssign IntoIterator FromIterator Extend UnwindSafe RefUnwindSafe"
)
# Methods that give back the container or the value that they are called on.
SAME = words(
    "clone cloned copied to_owned to_vec as_ref as_mut as_deref as_slice iter iter_mut into_iter filter rev skip"
)
OPENS = frozenset({"unwrap", "expect", "unwrap_or", "unwrap_or_else", "unwrap_or_default"})
TO_RESULT = words("map_err context with_context ok ok_or ok_or_else or_else inspect_err take")
ONE_OF = words("first last get get_mut pop next find remove")
