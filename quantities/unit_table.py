"""Everyday units: their exact sizes, and the ways people write them."""

from collections.abc import Iterator

# A row is: pint's name | size in the measure's first unit | symbol | other spellings.
# A plural -s is implied. Units are US ones unless they say imperial, and a kilobyte is 1,000 bytes.
ROWS = {
    "length": """
        meter | 1 | m | meter, metre, mtr
        kilometer | 1000 | km | kilometer, kilometre, klick
        decimeter | 0.1 | dm | decimeter, decimetre
        centimeter | 0.01 | cm | centimeter, centimetre
        millimeter | 0.001 | mm | millimeter, millimetre
        micrometer | 1e-6 | µm | micrometer, micrometre, micron, μm
        nanometer | 1e-9 | nm | nanometer, nanometre
        inch | 0.0254 | in | inch, inches
        foot | 0.3048 | ft | foot, feet
        yard | 0.9144 | yd | yard
        mile | 1609.344 | mi | mile, statute mile
        nautical_mile | 1852 | nmi | nautical mile
        furlong | 201.168 | furlongs | furlong
        fathom | 1.8288 | fathoms | fathom
        astronomical_unit | 149597870700 | au | astronomical unit
        light_year | 9460730472580800 | light years | light year, lightyear
    """,
    "mass": """
        gram | 1 | g | gram, gramme, gm
        kilogram | 1000 | kg | kilogram, kilogramme, kilo
        milligram | 0.001 | mg | milligram
        microgram | 1e-6 | µg | microgram, mcg, μg
        metric_ton | 1e6 | tonnes | tonne, metric ton, metric tonne
        ounce | 28.349523125 | oz | ounce
        troy_ounce | 31.1034768 | troy oz | troy ounce, ozt
        pound | 453.59237 | lb | pound
        stone | 6350.29318 | st | stone
        ton | 907184.74 | US tons | ton, us ton, short ton, us short ton
        long_ton | 1016046.9088 | long tons | long ton, imperial ton, uk ton
        carat | 0.2 | carats | carat
    """,
    "volume": """
        liter | 1 | L | liter, litre, ltr
        milliliter | 0.001 | mL | milliliter, millilitre
        centiliter | 0.01 | cL | centiliter, centilitre
        deciliter | 0.1 | dL | deciliter, decilitre
        teaspoon | 0.00492892159375 | tsp | teaspoon, us teaspoon
        tablespoon | 0.01478676478125 | tbsp | tablespoon, us tablespoon, tbs
        fluid_ounce | 0.0295735295625 | US fl oz | fluid ounce, us fluid ounce, fl oz, floz, fluid oz
        cup | 0.2365882365 | US cups | cup, us cup
        pint | 0.473176473 | US pints | pint, us pint, american pint
        quart | 0.946352946 | US qt | quart, us quart, qt
        gallon | 3.785411784 | US gal | gallon, us gallon, american gallon, gal
        imperial_fluid_ounce | 0.0284130625 | imperial fl oz | imperial fluid ounce, uk fluid ounce, uk fl oz
        imperial_pint | 0.56826125 | imperial pints | imperial pint, uk pint, british pint
        imperial_quart | 1.1365225 | imperial qt | imperial quart, uk quart
        imperial_gallon | 4.54609 | imperial gal | imperial gallon, uk gallon, british gallon, uk gal, imp gal
        centimeter**3 | 0.001 | cm³ | cubic centimeter, cubic centimetre, cubic cm, cc
        meter**3 | 1000 | m³ | cubic meter, cubic metre, cubic m, cu m
        inch**3 | 0.016387064 | in³ | cubic inch, cubic inches, cu in
        foot**3 | 28.316846592 | ft³ | cubic foot, cubic feet, cubic ft, cu ft
        yard**3 | 764.554857984 | yd³ | cubic yard, cu yd
    """,
    "area": """
        meter**2 | 1 | m² | square meter, square metre, sq meter, sq metre, square m, sq m, sqm
        kilometer**2 | 1e6 | km² | square kilometer, square kilometre, square km, sq km, sqkm
        centimeter**2 | 1e-4 | cm² | square centimeter, square centimetre, square cm, sq cm
        millimeter**2 | 1e-6 | mm² | square millimeter, square millimetre, square mm, sq mm
        inch**2 | 0.00064516 | in² | square inch, square inches, sq inches, sq in
        foot**2 | 0.09290304 | ft² | square foot, square feet, square ft, sq feet, sq foot, sq ft, sqft
        yard**2 | 0.83612736 | yd² | square yard, sq yard, sq yd
        mile**2 | 2589988.110336 | mi² | square mile, sq mile, sq mi
        hectare | 10000 | ha | hectare
        acre | 4046.8564224 | acres | acre
    """,
    "speed": """
        meter/second | 1 | m/s | mps
        kilometer/hour | 5/18 | km/h | kph, kmh, kmph
        kilometer/second | 1000 | km/s |
        mile/hour | 0.44704 | mph |
        foot/second | 0.3048 | ft/s | fps
        knot | 463/900 | knots | knot, kt, kn
    """,
    "storage": """
        byte | 1 | bytes | byte
        kilobyte | 1e3 | kB | kilobyte
        megabyte | 1e6 | MB | megabyte, meg
        gigabyte | 1e9 | GB | gigabyte, gig
        terabyte | 1e12 | TB | terabyte
        petabyte | 1e15 | PB | petabyte
        kibibyte | 1024 | KiB | kibibyte
        mebibyte | 1048576 | MiB | mebibyte
        gibibyte | 1073741824 | GiB | gibibyte
        tebibyte | 1099511627776 | TiB | tebibyte
        pebibyte | 1125899906842624 | PiB | pebibyte
        bit | 1/8 | bits | bit
        kilobit | 125 | kbit | kilobit
        megabit | 125e3 | Mbit | megabit
        gigabit | 125e6 | Gbit | gigabit
        terabit | 125e9 | Tbit | terabit
    """,
    "data rate": """
        byte/second | 1 | B/s |
        kilobyte/second | 1e3 | kB/s |
        megabyte/second | 1e6 | MB/s |
        gigabyte/second | 1e9 | GB/s |
        kilobit/second | 125 | kbps |
        megabit/second | 125e3 | Mbps |
        gigabit/second | 125e6 | Gbps |
    """,
    "time": """
        second | 1 | seconds | second, sec, s
        millisecond | 0.001 | ms | millisecond
        minute | 60 | minutes | minute, min
        hour | 3600 | hours | hour, hr, h
        day | 86400 | days | day
        week | 604800 | weeks | week, wk
    """,
    "pressure": """
        pascal | 1 | Pa | pascal
        hectopascal | 100 | hPa | hectopascal
        kilopascal | 1000 | kPa | kilopascal
        millibar | 100 | mbar | millibar
        bar | 1e5 | bar |
        standard_atmosphere | 101325 | atm | atmosphere
        psi | 8896443230521/1290320000 | psi |
    """,
    "energy": """
        joule | 1 | J | joule
        kilojoule | 1000 | kJ | kilojoule
        kilocalorie | 4184 | kcal | kilocalorie
        watt_hour | 3600 | Wh | watt hour
        kilowatt_hour | 3.6e6 | kWh | kilowatt hour
        megawatt_hour | 3.6e9 | MWh | megawatt hour
    """,
    "power": """
        watt | 1 | W | watt
        kilowatt | 1000 | kW | kilowatt
        horsepower | 745.69987158227022 | hp | horsepower
    """,
    "fuel economy": """
        kilometer/liter | 1000 | km/L | kmpl, kpl
        mile/gallon | 1609344000000/3785411784 | mpg | us mpg, mpg us
        mile/imperial_gallon | 1609344000/4546090 | imperial mpg | uk mpg, mpg uk, mpg imperial
    """,
    "temperature": """
        kelvin | 1 | K | kelvin
        degree_Celsius | 1 | °C | celsius, celcius, centigrade, c, degc
        degree_Fahrenheit | 5/9 | °F | fahrenheit, farenheit, fahrenheight, farenheight, f, degf
    """,
}

# The measures above that are one measure per another. Their sizes are in those measures' first units.
RATIOS = {"speed": ("length", "time"), "data rate": ("storage", "time"), "fuel economy": ("length", "volume")}

# Only capitals tell these from their namesakes in the table.
CASED = {
    "Kb": "kbit",
    "Mb": "mbit",
    "Gb": "gbit",
    "Tb": "tbit",
    "Kb/s": "kbps",
    "Mb/s": "mbps",
    "Gb/s": "gbps",
    "KBps": "kb/s",
    "MBps": "mb/s",
    "GBps": "gb/s",
    "NM": "nmi",
    "Nm": "newton metre",
    "Mm": "megametre",
}

ABSOLUTE_ZERO = {"kelvin": "0", "degree_Celsius": "-273.15", "degree_Fahrenheit": "-459.67"}

PAIRS = {("foot", "inch"), ("pound", "ounce"), ("stone", "pound"), ("hour", "minute"), ("minute", "second")}


def rows() -> Iterator[tuple[str, str, str, str, list[str]]]:
    """Each unit's measure, name, size, symbol and other spellings."""
    for measure, lines in ROWS.items():
        for line in lines.strip().splitlines():
            name, size, symbol, others = (cell.strip() for cell in line.split("|"))
            yield measure, name, size, symbol, others.split(", ") if others else []
