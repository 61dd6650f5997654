export const WHEEL_COUNT = 6;

export type Slot = "morning" | "afternoon" | "evening";

export interface Booking {
  member: string;
  day: string;
  slot: Slot;
}

export interface BookingStore {
  on(day: string): Promise<Booking[]>;
  save(booking: Booking): Promise<void>;
}

/** Hands out the studio's wheels, first come, first served. */
export class WheelDiary {
  constructor(private readonly store: BookingStore) {}

  async freeWheels(day: string, slot: Slot): Promise<number> {
    const bookings = await this.store.on(day);
    return WHEEL_COUNT - bookings.filter((booking) => booking.slot === slot).length;
  }

  /** False if every wheel is taken. */
  async book(booking: Booking): Promise<boolean> {
    if ((await this.freeWheels(booking.day, booking.slot)) === 0) return false;
    await this.store.save(booking);
    return true;
  }
}
