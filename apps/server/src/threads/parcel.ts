import { DefaultDeserializer, DefaultSerializer } from "node:v8";

/** Plain data on its way between two workers. It is all in shared memory, so the main thread passes it on unread. */
export interface Parcel {
  bytes: Uint8Array;
  /** The value's typed arrays that were in shared memory already, and are not copied. */
  views: ArrayBufferView[];
}

// Node documents these two hooks for subclasses, and its types leave them out.
declare module "v8" {
  interface DefaultSerializer {
    _writeHostObject(view: ArrayBufferView): void;
  }
  interface DefaultDeserializer {
    _readHostObject(): ArrayBufferView;
  }
}

/** Written before a typed array that follows in full. Any other number is one more than a position in `views`. */
const COPIED = 0;

class Wrapper extends DefaultSerializer {
  readonly views: ArrayBufferView[] = [];

  override _writeHostObject(view: ArrayBufferView): void {
    const isShared = view.buffer instanceof SharedArrayBuffer;
    this.writeUint32(isShared ? this.views.push(view) : COPIED);
    if (!isShared) super._writeHostObject(view);
  }
}

class Unwrapper extends DefaultDeserializer {
  constructor(private readonly parcel: Parcel) {
    super(parcel.bytes);
  }

  override _readHostObject(): ArrayBufferView {
    const number = this.readUint32();
    return number === COPIED ? super._readHostObject() : (this.parcel.views[number - 1] as ArrayBufferView);
  }
}

export function wrap(value: unknown): Parcel {
  const wrapper = new Wrapper();
  wrapper.writeHeader();
  wrapper.writeValue(value);
  const written = wrapper.releaseBuffer();
  const bytes = new Uint8Array(new SharedArrayBuffer(written.length));
  bytes.set(written);
  return { bytes, views: wrapper.views };
}

export function unwrap<Value>(parcel: Parcel): Value {
  const unwrapper = new Unwrapper(parcel);
  unwrapper.readHeader();
  return unwrapper.readValue();
}
