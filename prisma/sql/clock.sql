-- The code counts time in milliseconds since 1970.

CREATE OR REPLACE FUNCTION from_ms(ms bigint) RETURNS timestamptz LANGUAGE sql IMMUTABLE AS $$
  SELECT to_timestamp(ms / 1000.0::float8)
$$;

CREATE OR REPLACE FUNCTION to_ms(moment timestamptz) RETURNS bigint LANGUAGE sql STABLE AS $$
  -- The small addition keeps a whole millisecond from being rounded down through its float.
  SELECT floor(date_part('epoch', moment) * 1000 + 0.001)::bigint
$$;

-- For making a run due at once. Its column keeps milliseconds, and would round now() up into the future.
CREATE OR REPLACE FUNCTION this_millisecond() RETURNS timestamptz LANGUAGE sql STABLE AS $$
  SELECT date_trunc('milliseconds', now())
$$;
