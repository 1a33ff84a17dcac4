every_kind(4);
every_kind(5);
