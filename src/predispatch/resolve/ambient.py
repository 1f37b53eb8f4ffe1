"""Names that code may use although nothing in the repository defines them."""

from predispatch.core.patterns import lazy
from predispatch.core.text import words

# A browser and a runtime give far more than can be listed, but most are named alike.
_WEB = lazy(
    r"(?:HTML|SVG|CSS|IDB|RTC|DOM|XML|GPU|Web|Media|Audio|Video|Canvas|Speech|Performance|Readable|Writable|Transform"
    r"|Resize|Intersection|Mutation|ServiceWorker|File|Image|Text|Crypto|Geolocation|Scroll|Async|Array|Iter|Weak|Big"
    r"|Shared|Offscreen|Push|Window|Node|Data|Clipboard|Notification|Permission|Request|Response|Shadow|Document"
    r"|Cache|Buffer|Property|Touch|Broadcast|MessageP|MessageC|Abort|Promise|RegExp|Event|Frame|Form|Class|Method"
    r"|Parameter|Constructor|Instance|This|Template|Finalization|No[A-Z]|Js|JSX)\w*"
    r"|\w*(?:Element|Init|Array|Stream|Observer|Listener|ListenerOptions)"
    r"|(?:Custom|Mouse|Keyboard|Pointer|Drag|Focus|Input|Wheel|Message|Close|Error|Storage|Submit|Progress|Animation"
    r"|Transition|Composition|BeforeUnload|PopState|HashChange|UI|Fetch|Extendable|Scheduled)Event"
    r"|(?:Syntax|Reference|Eval|URI|Aggregate)Error|(?:request|cancel)(?:AnimationFrame|IdleCallback)"
)
_LISTED = {
    "python": words("reveal_type get_ipython WindowsError"),
    "typescript": words(
        "setImmediate clearImmediate queueMicrotask sessionStorage indexedDB getComputedStyle getSelection matchMedia "
        "createImageBitmap encodeURI decodeURI isFinite addEventListener removeEventListener dispatchEvent postMessage "
        "importScripts innerWidth innerHeight scrollTo scrollY scrollX devicePixelRatio customElements speechSynthesis "
        "reportError defineProps defineEmits defineExpose withDefaults expectTypeOf OmitThisParameter"
    ),
    "go": words("iota"),
    "rust": words("Self DoubleEndedIterator ExactSizeIterator AsyncFn AsyncFnMut AsyncFnOnce IntoFuture size_of"),
}
# What a browser or Node gives under a name that a project may also give to a type of its own.
_RUNTIME_TYPES = words(
    "FormData File FileList FileReader Blob Event EventTarget EventSource EventListener CustomEvent MessageEvent "
    "ErrorEvent CloseEvent ProgressEvent StorageEvent InputEvent KeyboardEvent MouseEvent PointerEvent DragEvent "
    "TouchEvent FocusEvent SubmitEvent WebSocket Worker SharedWorker MessageChannel MessagePort BroadcastChannel "
    "ReadableStream WritableStream TransformStream XMLHttpRequest RequestInit ResponseInit DataTransfer DataView "
    "Image ImageData Audio AudioContext MediaStream MediaRecorder Notification Range Selection Option Element "
    "DOMParser DOMException MutationObserver ResizeObserver IntersectionObserver ClipboardItem CryptoKey "
    "SyntaxError AggregateError WeakRef"
)


def is_runtime_type(language: str, name: str) -> bool:
    return language == "typescript" and name in _RUNTIME_TYPES


def is_ambient(language: str, name: str) -> bool:
    if name.startswith("__") or name == "_" or "$" in name or name in _LISTED[language]:
        return True
    return language == "typescript" and _WEB.fullmatch(name) is not None
