interface ArrayType<Values> {
  new (buffer: SharedArrayBuffer): Values;
  BYTES_PER_ELEMENT: number;
}

/** A typed array of zeros that is sent to a worker without being copied. */
export function sharedArray<Values>(type: ArrayType<Values>, length: number): Values {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT));
}
