/** A RIFF chunk, padded to an even length. */
export function chunk(tag, body, size = body.length) {
  const header = Buffer.alloc(8, tag);
  header.writeUInt32LE(size, 4);
  return Buffer.concat([header, body, Buffer.alloc(body.length % 2)]);
}

/** A WAV file of interleaved `samples`. `before` and `after` are chunks to put round its data. */
export function wavOf(samples, options = {}) {
  const { rate = 44_100, bits = 16, float = false, channels = 1, extensible = false } = options;
  const { encoding = float ? 3 : 1, before = [], after = [], statedSize } = options;
  const width = bits / 8;
  const data = Buffer.alloc(samples.length * width);
  samples.forEach((sample, i) => {
    const whole = Math.min(Math.round(sample * 2 ** (bits - 1)), 2 ** (bits - 1) - 1);
    if (float) data[bits === 32 ? 'writeFloatLE' : 'writeDoubleLE'](sample, i * width);
    else if (bits === 8) data.writeUInt8(whole + 128, i);
    else data.writeIntLE(whole, i * width, width);
  });
  const format = Buffer.alloc(extensible ? 40 : 16);
  format.writeUInt16LE(extensible ? 0xfffe : encoding, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt32LE(rate * channels * width, 8);
  format.writeUInt16LE(channels * width, 12);
  format.writeUInt16LE(bits, 14);
  if (extensible) {
    format.writeUInt16LE(22, 16);
    format.writeUInt16LE(bits, 18);
    format.writeUInt16LE(encoding, 24);
    format.write('000000001000800000aa00389b71', 26, 'hex');
  }
  const parts = [Buffer.from('WAVE'), chunk('fmt ', format), ...before, chunk('data', data, statedSize), ...after];
  return chunk('RIFF', Buffer.concat(parts));
}
