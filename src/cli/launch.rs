pub fn dashboard(_: super::arguments::Dashboard) -> crate::life::Result<()> { todo!() }
